/** An SVG path through the points, broken where a value is unknown. A lone point shows as a dot. */
export const linePath = (points: { x: number; y: number | null }[]): string =>
  points
    .map(({ x, y }, position) => {
      if (y === null) return ''
      const place = `${x.toFixed(1)} ${y.toFixed(1)}`
      return (points[position - 1]?.y ?? null) === null ? `M${place}h0` : `L${place}`
    })
    .join('')
