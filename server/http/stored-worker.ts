/** Answers the stored routes, with a database connection of its own. */
import { Hono } from 'hono'
import { workerData } from 'piscina'
import { openDatabase } from '../../db/database.ts'
import { answerError, answerNoRoute } from './errors.ts'
import { storedRoutes } from './stored.ts'

export interface Message {
  headers: [string, string][]
  body: ArrayBuffer | null
}

export type Question = Message & { url: string; method: string }
export type Answer = Message & { status: number }

const app = new Hono()
  .route('/api', storedRoutes(openDatabase(workerData as string)))
  .notFound(answerNoRoute)
  .onError(answerError)

export default async function answer({ url, ...question }: Question): Promise<Answer> {
  const response = await app.request(url, question)
  return { status: response.status, headers: [...response.headers], body: await response.arrayBuffer() }
}
