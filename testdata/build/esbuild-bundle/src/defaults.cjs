module.exports = { limit: 12 };
