let colours;
try {
  colours = require("an-optional-dependency");
} catch (error) {
  colours = error.code;
}

module.exports = () => ({ type: "object", properties: { colours: { const: colours } } });
