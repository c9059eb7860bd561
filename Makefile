NPM_CI := npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

.PHONY: test
test: testdata/node_modules/.package-lock.json
	go test ./...

testdata/node_modules/.package-lock.json: testdata/package.json testdata/package-lock.json
	cd testdata && $(NPM_CI)
