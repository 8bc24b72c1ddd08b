/** With fewer in either group, no order of them could give a p of 0.05 against as many. The pages read this, without the tests' library. */
export const LEAST_TO_TEST = 4
