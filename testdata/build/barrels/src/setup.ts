import { registered } from "./tools/registered";

registered.push("from_side_effect");
