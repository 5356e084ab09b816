import { catalogue, translator } from "../../text";
import own from "./en.json";

export type TextKey = keyof typeof own;

export const { t, counted } = translator({ ...catalogue, ...own });
