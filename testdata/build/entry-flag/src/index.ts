throw new Error("The entry in package.json must not be loaded.");
