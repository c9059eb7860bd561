export * from "./shelves";
