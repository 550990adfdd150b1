"""What ladders and leagues share: games that carry dates, and belong to no round."""
