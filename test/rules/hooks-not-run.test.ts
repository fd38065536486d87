import { mantleScans } from '../support/rasa.js';

const skills = { book: {} };

mantleScans({
  'no hooks': [{ skills }],
  'a file of hooks': [{ skills, files: { 'hooks.py': '' } }, 'advice hooks-not-run hooks.py:1'],
  'a folder of them': [{ skills, files: { 'hooks/a.py': '', 'hooks/b.py': '' } }, 'advice hooks-not-run hooks/a.py:1'],
});
