import { defineMembers } from "../node/members.ts";
import { lookupWithCallback } from "../node/net/lookup.ts";
import { resolverMembers } from "../node/net/resolver.ts";

export default defineMembers({}, resolverMembers(() => ({}), () => lookupWithCallback));
