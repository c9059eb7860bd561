import { isWindows } from "../machine.ts";
import * as posix from "./posix.ts";
import * as win32 from "./win32.ts";

/** This machine's form of `path`, for our own use: no plugin can patch it. */
export const path = isWindows ? win32 : posix;
