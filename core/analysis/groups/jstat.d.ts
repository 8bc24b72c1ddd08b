declare module 'jstat' {
  const jstat: {
    normal: { cdf: (value: number, mean: number, deviation: number) => number }
    studentt: { inv: (probability: number, degreesOfFreedom: number) => number }
  }
  export default jstat
}
