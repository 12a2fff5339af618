import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type axe from "axe-core";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { HOST, launchChromium, waitOutTapGuard } from "./chromium.ts";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

export const SIZES = {
  phone: { width: 360, height: 740 },
  tablet: { width: 820, height: 1180 },
  tv: { width: 1920, height: 1080 },
};

interface Daemon {
  httpPort: number;
  api(path: string, body?: unknown): Promise<{ code: string }>;
}

interface DeviceOptions extends BrowserContextOptions {
  /** That of a relay to the daemon. */
  port?: number;
  /** Its taps reach the tap guard as fast as the test makes them. */
  hasty?: boolean;
  /** It plays the video that keeps a screen awake, which costs a twentieth of a core. */
  playsVideo?: boolean;
}

/** One for all the tests of this process, with which it ends. Each device has its own cookies, storage and cache. */
let chromium: Promise<Browser>;

/** Devices for the length of one test, which fails if a page logs an error or asks another host for anything. */
export async function openBrowser(daemon: Daemon) {
  chromium ??= launchChromium();
  const browser = await chromium;
  const faults: string[] = [];
  onTestFinished(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults).toEqual([]);
  });

  /** A phone that has never been paired. */
  async function device({ port = daemon.httpPort, hasty, playsVideo, ...options }: DeviceOptions = {}) {
    const baseURL = `http://${HOST}:${port}`;
    const context = await browser.newContext({ baseURL, viewport: SIZES.phone, ...options });
    context.setDefaultTimeout(30_000);
    if (!hasty) await waitOutTapGuard(context);
    if (!playsVideo) await context.addInitScript("HTMLMediaElement.prototype.play = async () => {}");
    const page = await context.newPage();
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    page.on("console", (message) => {
      // Chromium logs each refusal and each lost connection, which tests bring about on purpose.
      const expected =
        (message.text().startsWith("Failed to load resource") && message.location().url.includes("/api/")) ||
        message.text().startsWith("Failed to load resource: net::") ||
        message.text().startsWith("WebSocket connection to");
      if (message.type() === "error" && !expected) faults.push(`${message.text()} (${message.location().url})`);
    });
    page.on("request", (request) => {
      if (!/^(data|blob):/.test(request.url()) && !request.url().startsWith(baseURL)) faults.push(request.url());
    });
    return page;
  }

  /** A device paired in that role, on the screen that it is first led to. */
  async function pair(role = "referee", name = `The ${role}`, options: DeviceOptions = {}) {
    const page = await device(options);
    const { code } = await daemon.api("/api/invitations", { role });
    // The form that sends this has tests of its own, and would cost every other test a page.
    const paired = await fetch(`http://127.0.0.1:${daemon.httpPort}/api/pair`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ code, name }),
    });
    const [, cookie, value] = /^([^=]+)=([^;]+)/.exec(paired.headers.get("set-cookie"));
    await page.context().addCookies([{ name: cookie, value, domain: HOST, path: "/", httpOnly: true }]);
    await page.goto(role === "display" ? "/camp" : "/");
    expect(await page.evaluate("isSecureContext"), "a phone reaches the Pi over plain HTTP").toBe(false);
    await page.getByRole("banner").getByText(/^Live/).waitFor();
    return page;
  }

  return { device, pair };
}

/** Holds what the page shows now, in both themes, to axe-core and to the width of its screen. */
export async function expectAccessible(page: Page) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(`${AXE}; undefined`);
  const faults = await page.evaluate(async () => {
    const { dataset, scrollWidth, clientWidth } = document.documentElement;
    const found = scrollWidth > clientWidth ? [`${scrollWidth} px wide on a screen of ${clientWidth}`] : [];
    const chosen = dataset.theme;
    // A theme changes only colours.
    const checks = { light: {}, dark: { runOnly: ["color-contrast", "link-in-text-block"] } };
    for (const [theme, rules] of Object.entries(checks)) {
      dataset.theme = theme;
      const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({
        resultTypes: ["violations"],
        preload: false,
        ...rules,
      });
      for (const { id, impact, nodes } of violations) {
        if (impact === "serious" || impact === "critical")
          found.push(...nodes.map(({ html, failureSummary }) => `${theme}: ${id}: ${html}: ${failureSummary}`));
      }
    }
    dataset.theme = chosen;
    return found;
  });
  expect(faults, page.url()).toEqual([]);
}
