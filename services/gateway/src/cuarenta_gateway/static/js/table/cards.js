import {
  DECK,
  RANKS,
  cardName,
  cardNames,
  cardPicture,
  chip,
  face,
  marked,
  withChips
} from "../chunk-43D3BCHR.js";
import "../chunk-ZA4XNTCA.js";
import "../chunk-U5YY6NGM.js";
import "../chunk-WNJYZBOR.js";
import "../chunk-TVGJXJZA.js";
import "../chunk-LCH62HN6.js";
export {
  DECK,
  RANKS,
  cardName,
  cardNames,
  cardPicture,
  chip,
  face,
  marked,
  withChips
};
