// usage: node play.mjs BROWSER RECORDING.json
import { readFileSync } from "node:fs";
import { createRunner, parse, PuppeteerRunnerExtension } from "@puppeteer/replay";
import puppeteer from "puppeteer-core";

const [executablePath, file] = process.argv.slice(2);
const flow = parse(JSON.parse(readFileSync(file, "utf8")));
const headless = executablePath.includes("headless-shell") ? "shell" : true;
const browser = await puppeteer.launch({ executablePath, headless, args: ["--no-sandbox"] });
try {
  const player = new PuppeteerRunnerExtension(browser, await browser.newPage(), { timeout: 30_000 });
  await (await createRunner(flow, player)).run();
} finally {
  await browser.close();
}
