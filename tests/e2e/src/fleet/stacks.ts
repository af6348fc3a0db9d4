export const FLEET_STACK = { gateways: 2, registries: 2 };
