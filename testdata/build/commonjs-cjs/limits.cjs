exports.rows = require.main === module ? 0 : 500;
