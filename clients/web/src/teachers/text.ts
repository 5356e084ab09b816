import catalogue from "../../../text/teachers.en.json";
import { translator } from "../text";

export const { t, counted } = translator(catalogue);
