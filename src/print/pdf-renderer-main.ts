import { once } from "node:events";
import { render } from "./render.ts";

// The child process of `PdfRenderer`: one printout in, one PDF out.
const [printout] = await once(process, "message");
process.send?.(await render(printout), () => process.disconnect());
