import catalogue from "../../../text/lists.en.json";
import { translator } from "../text";

export const { t, counted } = translator(catalogue);
