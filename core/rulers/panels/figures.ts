import type { Row } from './member.ts'
export const PANEL_ENGINE = ''
export const LIST_DIGEST = ''
export const ROWS: Row[] = []
