import type { Kind } from "./kind.ts";
import { brx } from "./kinds/brx.ts";
import { lzrtag } from "./kinds/lzrtag.ts";
import { native } from "./kinds/native.ts";
import { openMqttGateway } from "./kinds/openmqttgateway.ts";
import { radio } from "./kinds/radio.ts";
import { tasmota } from "./kinds/tasmota.ts";

export const KINDS: Kind[] = [native, tasmota, openMqttGateway, lzrtag, brx, radio];

export function kindNamed(name: string): Kind | undefined {
  return KINDS.find(({ kind }) => kind === name);
}
