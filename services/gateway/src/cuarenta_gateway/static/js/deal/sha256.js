import {
  sha256
} from "../chunk-75KWKUJ3.js";
export {
  sha256
};
