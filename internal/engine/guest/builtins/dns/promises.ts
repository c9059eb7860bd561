import { never } from "../../node/confinement.ts";
import { defineMembers } from "../../node/members.ts";
import { lookup } from "../../node/net/lookup.ts";
import { resolverMembers } from "../../node/net/resolver.ts";

export default defineMembers({}, resolverMembers(never, () => lookup));
