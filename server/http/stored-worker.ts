/** Answers the stored routes, with a database connection of its own. */
import { Hono } from 'hono'
import { workerData } from 'piscina'
import { problemOf, type Problem } from '../../core/model/errors.ts'
import { openDatabase } from '../../db/database.ts'
import { drawBlind, type Draw } from '../app/ranking/draw-blind.ts'
import type { ScanSelection } from '../app/read-scan.ts'
import { answerError, answerNoRoute } from './errors.ts'
import { storedRoutes } from './stored.ts'

export interface Message {
  headers: [string, string][]
  body: ArrayBuffer | null
}

export type Question = Message & { url: string; method: string }
export type Answer = Message & { status: number }

const db = openDatabase(workerData as string)
const app = new Hono().route('/api', storedRoutes(db)).notFound(answerNoRoute).onError(answerError)

export default async function answer({ url, ...question }: Question): Promise<Answer> {
  const response = await app.request(url, question)
  return { status: response.status, headers: [...response.headers], body: await response.arrayBuffer() }
}

/** No route, since a draw names its origins. A thrown error would lose its hint between threads. */
export function draw(selection: ScanSelection): Draw | Problem {
  try {
    return drawBlind(db, selection)
  } catch (error) {
    return problemOf(error)
  }
}
