import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { loadproof } from '../test/cli/loadproof';
import { database, dtsx, sqlTask } from '../test/reader/dtsx';
import { ESTATE, HOSTILE } from '../test/report/estate';
import { scratchFolder } from '../test/scratch';

const executablePath =
  process.env.LOADPROOF_BROWSER ??
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
const sample = (...parts) => join(__dirname, '../samples/range-lookup', ...parts);
const FAILING_CASE = [sample('range-lookup.case.yaml'), '--package', sample('regression/LoadCarSales.dtsx')];

(executablePath ? describe : describe.skip)('the report in Chromium', () => {
  let browser;
  let trouble;

  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: QUIET });
  });
  afterAll(() => browser.close());
  afterEach(() => expect(trouble).toEqual([]));

  async function open(operands, colorScheme = 'light') {
    const out = join(scratchFolder(), 'report.html');
    await loadproof(['report', ...operands, '--out', out]);
    const page = await browser.newPage({ colorScheme, offline: true });
    const address = pathToFileURL(out).href;
    trouble = [];
    page.on('pageerror', (error) => trouble.push(error.message));
    page.on('console', (message) => trouble.push(message.text()));
    page.on('request', (request) => request.url().startsWith(address) || trouble.push(request.url()));
    await page.goto(address);
    return page;
  }

  const panel = (page) => page.getByRole('complementary').innerText();

  test("a click shows a path's rows, and a component's settings and differences", async () => {
    const page = await open(FAILING_CASE);
    await page.getByRole('button', { name: 'no match: 7 rows' }).click();
    expect(await panel(page)).toContain('140000');
    await page.getByRole('button', { name: /Find band\s+Differs/ }).click();
    expect(await panel(page)).toMatch(/hits: expected 7, actual 1.*Cache\s+full/s);
  });

  test('it works by keyboard alone', async () => {
    const page = await open(FAILING_CASE);
    const focused = () => page.evaluate(() => document.activeElement.textContent);
    for (let presses = 0; presses < 8 && !(await focused()).startsWith('✓Read sales'); presses++)
      await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    expect(await panel(page)).toContain('FROM dbo.CarSales');
    await page.keyboard.press('Escape');
    expect(await page.getByRole('complementary').isVisible()).toBe(false);
    await page.keyboard.press('Tab');
    expect(await focused()).toBe('8 rows');
  });

  test.each(['light', 'dark'])('text in %s has a contrast of at least 4.5', async (scheme) => {
    const page = await open(FAILING_CASE, scheme);
    const ratios = await page.evaluate(() => {
      const luminance = (colour) => {
        const [r, g, b] = colour.match(/[\d.]+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
      };
      const behind = (node) => {
        const { backgroundColor } = getComputedStyle(node);
        return backgroundColor === 'rgba(0, 0, 0, 0)' ? behind(node.parentElement) : backgroundColor;
      };
      return [...document.querySelectorAll('main :is(h1, p, b, small, pre, .badge, .label, .mark)')].map((node) => {
        const ratio = luminance(getComputedStyle(node).color) / luminance(behind(node));
        return Math.max(ratio, 1 / ratio);
      });
    });
    expect(ratios.length).toBeGreaterThan(20);
    expect(Math.min(...ratios)).toBeGreaterThan(4.5);
  });

  test('a title in capitals is not cut short', async () => {
    const tasks = ['DW_DIM_CUSTOMER_MOVEMENTS', 'Work with summary'].map((name) => sqlTask(name, 'SELECT 1'));
    const page = await open([join(scratchFolder({ 'Load.dtsx': dtsx(database(), ...tasks) }), 'Load.dtsx')]);
    const cut = await page
      .locator('.face b')
      .evaluateAll((all) => all.map((each) => each.scrollWidth > each.clientWidth));
    expect(cut).toEqual([false, false]);
  });

  test('an estate can be searched and walked, and its names stay text', async () => {
    const page = await open([scratchFolder(ESTATE)]);
    await page.getByRole('searchbox').fill('acme');
    expect(await page.locator('tbody tr:visible a').allInnerTexts()).toEqual(['Odd']);
    await page.getByRole('link', { name: 'Odd' }).click();
    await page.getByRole('button', { name: '<img' }).click();
    expect(await panel(page)).toContain(HOSTILE);
    expect(await page.title()).not.toBe('ran');
    await page.getByRole('link', { name: 'Calls' }).click();
    await page.getByRole('link', { name: 'Publish' }).click();
    await page.getByRole('link', { name: 'Dw.dbo.Fact' }).click();
    await page.getByRole('heading', { name: 'Columns' }).waitFor();
    expect(await page.getByRole('table').innerText()).toContain('Dw.dbo.Orders.Amount');
  });
});
