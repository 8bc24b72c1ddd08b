import { mount } from 'svelte'
import App from './App.svelte'
import { revealHiddenCharacters } from './hidden-characters.ts'
import './styles/index.css'

revealHiddenCharacters()
mount(App, { target: document.body })
