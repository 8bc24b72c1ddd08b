import { Parser, type Tree } from 'web-tree-sitter'
import type { Cursor } from '../../../core/facts/syntax/copy-tree.ts'

type CursorCall =
  | 'new'
  | 'delete'
  | 'current_node_type_id'
  | 'current_node_is_named'
  | 'current_field_id'
  | 'start_index'
  | 'end_index'
  | 'goto_first_child'
  | 'goto_next_sibling'
  | 'goto_parent'

type Runtime = Record<
  `_ts_tree_cursor_${CursorCall}_wasm` | '_ts_tree_root_node_wasm',
  (tree: number) => number
>

// Emscripten hangs the module's exports on the options object that it is given.
const runtime = {} as Runtime

export const startRuntime = (): Promise<void> => Parser.init(runtime as Parameters<typeof Parser.init>[0])

/**
 * The library's cursor copies itself in and out of WebAssembly around every call, which is half the cost
 * of reading a tree. This one stays inside, so nothing else may use the parser until it is deleted.
 * It rests on the library's private exports: its version is pinned, and a test compares the two cursors.
 */
export class QuickCursor implements Cursor {
  private readonly tree: number

  constructor(tree: Tree) {
    this.tree = (tree as unknown as [address: number])[0]
    runtime._ts_tree_root_node_wasm(this.tree)
    runtime._ts_tree_cursor_new_wasm(this.tree)
  }

  get nodeTypeId(): number {
    return runtime._ts_tree_cursor_current_node_type_id_wasm(this.tree)
  }

  get nodeIsNamed(): boolean {
    return runtime._ts_tree_cursor_current_node_is_named_wasm(this.tree) === 1
  }

  get currentFieldId(): number {
    return runtime._ts_tree_cursor_current_field_id_wasm(this.tree)
  }

  get startIndex(): number {
    return runtime._ts_tree_cursor_start_index_wasm(this.tree)
  }

  get endIndex(): number {
    return runtime._ts_tree_cursor_end_index_wasm(this.tree)
  }

  gotoFirstChild(): boolean {
    return runtime._ts_tree_cursor_goto_first_child_wasm(this.tree) === 1
  }

  gotoNextSibling(): boolean {
    return runtime._ts_tree_cursor_goto_next_sibling_wasm(this.tree) === 1
  }

  gotoParent(): boolean {
    return runtime._ts_tree_cursor_goto_parent_wasm(this.tree) === 1
  }

  delete(): void {
    runtime._ts_tree_cursor_delete_wasm(this.tree)
  }
}
