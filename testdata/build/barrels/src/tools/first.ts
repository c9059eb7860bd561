export default { name: "first_tool" };
