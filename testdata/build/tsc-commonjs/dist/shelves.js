"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.shelves = void 0;
exports.shelves = ["upper", "lower"];
