"""What any program needs: errors, the user's folders, files, locks and git."""
