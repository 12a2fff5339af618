import { defineConfig } from "vite";

export default defineConfig({
  root: "src/web",
  oxc: { jsx: { importSource: "preact" } },
  // Volunteers' phones are often some years old. These are the first that all have <dialog> and `findLast`.
  build: { outDir: "../../dist/web", emptyOutDir: true, target: ["chrome98", "safari15.4", "firefox104"] },
});
