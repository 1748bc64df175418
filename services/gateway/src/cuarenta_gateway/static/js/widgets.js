import {
  agrees,
  button,
  copyBox,
  downloadLink,
  iconButton,
  joinPrompt,
  link,
  message,
  notify,
  openDialog,
  page,
  qrCode,
  shareBox,
  signInLink,
  whileOpen
} from "./chunk-KP67M3JX.js";
import "./chunk-745DHH25.js";
import "./chunk-ZA4XNTCA.js";
import "./chunk-U5YY6NGM.js";
import "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";
export {
  agrees,
  button,
  copyBox,
  downloadLink,
  iconButton,
  joinPrompt,
  link,
  message,
  notify,
  openDialog,
  page,
  qrCode,
  shareBox,
  signInLink,
  whileOpen
};
