export default { id: "not-a-plugin", tools: [] };
