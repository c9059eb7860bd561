import { defineMembers } from "../node/members.ts";
import { resolverMembers } from "../node/net/resolver.ts";

export default defineMembers({}, resolverMembers(() => ({})));
