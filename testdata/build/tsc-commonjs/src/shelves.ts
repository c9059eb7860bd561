export const shelves: string[] = ["upper", "lower"];
