// Reads a barcode with the camera, where the browser can.

import { useEffect, useRef, useState } from "preact/hooks";

import { el, tagged } from "../dom.js";

const LOOK_EVERY_MS = 200;
/** @type {any} Not every browser has it, and so neither have the DOM's types. */
const Detector = Reflect.get(globalThis, "BarcodeDetector");

export const CAN_SCAN = !!Detector && !!navigator.mediaDevices;

/** @param {{ scanned: (barcode: string) => void }} props */
export function Scanner({ scanned }) {
  const video = useRef(/** @type {HTMLVideoElement | null} */ (null));
  const [hasFailed, setFailed] = useState(false);
  useEffect(() => {
    let isOpen = true;
    const camera = navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment" } });
    const look = async (/** @type {MediaStream} */ stream) => {
      if (!video.current) return;
      video.current.srcObject = stream;
      await video.current.play();
      const detector = new Detector({ formats: ["ean_13", "ean_8", "upc_a", "upc_e"] });
      while (isOpen) {
        const [code] = await detector.detect(video.current);
        if (code) return scanned(code.rawValue);
        await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
      }
    };
    camera.then(look).catch(() => setFailed(true));
    return () => {
      isOpen = false;
      camera.then((stream) => stream.getTracks().forEach((track) => track.stop())).catch(() => {});
    };
  }, []);
  return hasFailed
    ? el("p.notice.warn", "The camera could not be used. Type the digits under the bars.")
    : tagged("video", { ref: video, muted: true, playsInline: true, "aria-label": "Point the camera at the barcode" });
}
