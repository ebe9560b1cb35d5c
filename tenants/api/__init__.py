"""What every JSON route shares: authentication, scope, strict fields, pages and the form of errors."""
