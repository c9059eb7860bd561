import typebox = require("typebox");

const port: number = 8443;

export = typebox.Type.Object({ port: typebox.Type.Integer({ default: port }) });
