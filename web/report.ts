/** The entry point of an exported report, which finds its data in its own page. */
import { mount } from 'svelte'
import type { Report } from '../server/app/comparison.ts'
import { revealHiddenCharacters } from './hidden-characters.ts'
import ReportPage from './pages/ReportPage.svelte'
import './styles/index.css'

const report = JSON.parse(document.getElementById('report')?.textContent ?? '') as Report

revealHiddenCharacters()
mount(ReportPage, { target: document.body, props: { report } })
