import { test } from 'vitest';
import { mantleProject, toolsOf } from '../rasa/run-support.js';
import { expectNothingLeft } from './killed.js';

test('a check that is killed outright leaves no folder, nor a Python tool in an endless loop', () =>
  expectNothingLeft((port, allow) => {
    const transfer = [`held = socket.create_connection(("127.0.0.1", ${port}))`, 'while True: pass'];
    return mantleProject(toolsOf({ transfer }, 'import socket'), { journeys: { call: ['transfer'] }, allow });
  }));
