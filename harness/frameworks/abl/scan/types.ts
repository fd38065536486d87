import type { Route } from '../../../model/route.js';
import type { Scan } from '../../../model/scan.js';
import type { Network } from './network-types.js';
import type { RouteSettings } from './settings-types.js';

export interface AblScan extends Scan {
  agents: NonNullable<Scan['agents']>;
  delegates: Route[];
  network: Network;
  routeSettings: RouteSettings;
}
