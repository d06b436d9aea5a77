"""From responses, typed or scanned, to grades. What is not sure becomes a doubt for the teacher."""
