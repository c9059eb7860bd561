exports.timeout = 30;
exports.retries = 2;
