export * from './self-service.js';
export * from './transfer.js';
