import { catalogue, translator } from "../../text";
import own from "./en.json";

export const { t, counted } = translator({ ...catalogue, ...own });
