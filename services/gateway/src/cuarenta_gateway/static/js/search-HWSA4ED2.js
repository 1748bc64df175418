import {
  lapsed,
  search
} from "./chunk-DSZ6O3KS.js";
import "./chunk-CVW5PJAP.js";
import "./chunk-SWW3JV5X.js";
import "./chunk-ERIPMBPE.js";
import "./chunk-3YK2OVWL.js";
import "./chunk-YCRKEJNZ.js";
import "./chunk-ZLMMUTXD.js";
import "./chunk-FQQ7K3CC.js";
import "./chunk-ATZQIMRT.js";
import "./chunk-UNZJD66S.js";
import "./chunk-XYMWN6B4.js";
import "./chunk-GTHZ35A3.js";
import "./chunk-OURGPZED.js";
import "./chunk-Y7ZD3S34.js";
import "./chunk-4QJKNHC3.js";
import "./chunk-KP67M3JX.js";
import "./chunk-745DHH25.js";
import "./chunk-625KNVFF.js";
import "./chunk-43D3BCHR.js";
import "./chunk-ZA4XNTCA.js";
import "./chunk-U5YY6NGM.js";
import "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";
export {
  lapsed,
  search
};
