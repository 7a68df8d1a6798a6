export interface Site {
  devices: string[][];
}
