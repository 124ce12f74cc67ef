// Serves this folder on loopback, opens pages in one Chromium, and passes on the calls of ../web_sides.cpp.
// Usage: node host.js PORT
import {execFileSync} from 'node:child_process';
import {once} from 'node:events';
import {readFile, writeFile} from 'node:fs/promises';
import {createServer} from 'node:http';
import {connect} from 'node:net';
import {extname} from 'node:path';
import {chromium} from 'playwright-core';

const TYPES = {'.html': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript', '.wasm': 'application/wasm'};
const here = new URL('.', import.meta.url);

const server = createServer(async (request, response) => {
  const file = new URL(`.${new URL(request.url, 'http://localhost').pathname}`, here);
  const bytes = await readFile(file).catch(() => null);
  // An isolated page gets a finer clock.
  response.writeHead(bytes ? 200 : 404, {
    'Content-Type': TYPES[extname(file.pathname)] ?? 'application/octet-stream',
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Cross-Origin-Embedder-Policy': 'require-corp',
  });
  response.end(bytes);
}).listen(0, '127.0.0.1');
await once(server, 'listening');

const browser = await chromium.launch({
  executablePath: execFileSync('sh', ['-c', 'command -v chromium'], {encoding: 'utf8'}).trim(),
  args: ['--enable-gpu', '--enable-unsafe-swiftshader', '--disable-gpu-watchdog', '--disable-quic'],
});
const pages = [];

async function open({open: script, way, scene}) {
  const page = await browser.newPage({viewport: {width: 1280, height: 720}});
  page.on('pageerror', error => console.error(`${script}: ${error.stack}`));
  page.on('console', message => message.type() == 'error' && console.error(`${script}: ${message.text()}`));
  await page.addInitScript(profile => {
    window.reliefSetUp = module => (module.preRun ??= []).push(() => (module.ENV.RELIEF_PROFILE = profile));
  }, way);
  await page.goto(`http://127.0.0.1:${server.address().port}/${script == 'relief' ? 'relief/index' : 'peer'}.html`);
  await page.evaluate(async given => {
    window.timer = await (await import('/timer.js')).open(...given);
  }, [script, way, scene]);
  return pages.push(page) - 1;
}

async function answer(message) {
  if (message.open) return open(message);
  const result = await pages[message.page].evaluate(({call, argument}) => window.timer[call](argument), message);
  if (message.call != 'picture') return result;
  await writeFile(new URL('picture.png', here), Buffer.from(result.split(',')[1], 'base64'));
  return '';
}

// A message is a length of eight digits and then its JSON. The next comes only after the answer.
const socket = connect(Number(process.argv[2]), '127.0.0.1').setEncoding('utf8').setNoDelay();
let text = '';
for await (const chunk of socket) {
  text += chunk;
  if (text.length < 8 + Number(text.slice(0, 8))) continue;
  socket.write(`${await answer(JSON.parse(text.slice(8)))}\n`);
  text = '';
}
await browser.close();
server.close();
