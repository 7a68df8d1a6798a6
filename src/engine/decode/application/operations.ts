import { Application } from './applications.ts';
import { BACNET_OPERATIONS } from './bacnet.ts';
import { COAP_OPERATIONS } from './coap.ts';
import { DNP3_OPERATIONS } from './dnp3.ts';
import { ETHERNET_IP_OPERATIONS } from './ethernet-ip.ts';
import { HTTP_OPERATIONS } from './http.ts';
import { IEC104_OPERATIONS } from './iec104.ts';
import { MMS_OPERATIONS } from './mms.ts';
import { MODBUS_OPERATIONS } from './modbus.ts';
import { MQTT_OPERATIONS } from './mqtt.ts';
import type { Effect, Operations } from './operation.ts';
import { S7_OPERATIONS } from './s7.ts';

export interface Operation {
  name: string;
  effect: Effect;
}

const INDUSTRIAL: Record<number, Operations> = {
  [Application.Modbus]: MODBUS_OPERATIONS,
  [Application.Dnp3]: DNP3_OPERATIONS,
  [Application.Iec104]: IEC104_OPERATIONS,
  [Application.Mms]: MMS_OPERATIONS,
  [Application.Goose]: {},
  [Application.S7]: S7_OPERATIONS,
  [Application.EthernetIp]: ETHERNET_IP_OPERATIONS,
  [Application.Bacnet]: BACNET_OPERATIONS,
};

const OPERATIONS: Record<number, Operations> = {
  ...INDUSTRIAL,
  [Application.Http]: HTTP_OPERATIONS,
  [Application.Mqtt]: MQTT_OPERATIONS,
  [Application.Coap]: COAP_OPERATIONS,
};

export const isIndustrial = (application: number): boolean => application in INDUSTRIAL;

/** Names a code given to `Facts.request`. */
export function describeOperation(application: number, code: number): Operation {
  for (const [effect, names] of Object.entries(OPERATIONS[application] ?? {})) {
    if (code in names) return { name: names[code], effect: effect as Effect };
  }
  return { name: `Function ${code}`, effect: 'other' };
}
