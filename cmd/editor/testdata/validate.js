// Usage: node validate.js VALIDATOR FILE...
// Prints, for each file, one line of JSON: the Khronos validator's issues.
const { readFileSync } = require("fs");
const [validator, ...files] = process.argv.slice(2);

(async () => {
  for (const file of files) {
    const report = await require(validator).validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 })
      .catch((error) => ({ issues: { messages: [{ severity: 0, code: "UNREADABLE", message: String(error) }] } }));
    console.log(JSON.stringify(report.issues.messages));
  }
})();
