import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig, type EnvironmentOptions, type Plugin } from "vite";
import manifest from "./package.json" with { type: "json" };

/** A browser accepts Brotli only over HTTPS. */
const gzipped: Plugin = {
  name: "gzipped",
  applyToEnvironment: ({ name }) => name === "client",
  writeBundle({ dir = "" }, bundle) {
    for (const [name, file] of Object.entries(bundle))
      writeFileSync(join(dir, `${name}.gz`), gzipSync(file.type === "chunk" ? file.code : file.source, { level: 9 }));
  },
};

const screens: EnvironmentOptions = {
  build: {
    outDir: "../../dist/web",
    emptyOutDir: true,
    // Volunteers' phones are often some years old. These are the first that all have <dialog> and `findLast`.
    target: ["chrome98", "safari15.4", "firefox104"],
    rolldownOptions: { input: ["src/web/index.html", "src/web/me.html"] },
  },
};

/** Node loads a few large files in half the time of a thousand small ones, and keeps less in memory for them. */
const program: EnvironmentOptions = {
  // The `dependencies` are the libraries that need files of their own: native code and fonts.
  resolve: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    outDir: "../../dist",
    emptyOutDir: true,
    target: "node20",
    license: { fileName: "LICENSES.md" },
    rolldownOptions: {
      input: ["src/main.ts", "src/background-jobs.ts", "src/note-wifi.ts"],
      output: {
        chunkFileNames: "[name]-[hash].js",
        comments: false,
        // Names and lines stay, for the log's stack traces. V8 keeps a file's text at half the size if it is all ASCII.
        minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
      },
    },
  },
};

export default defineConfig({
  root: "src/web",
  oxc: { jsx: { importSource: "preact" } },
  plugins: [gzipped],
  environments: { ssr: program, client: screens },
  builder: {
    async buildApp({ build, environments }) {
      // The program's build empties the folder that holds both.
      for (const name of ["ssr", "client"]) await build(environments[name]);
    },
  },
});
