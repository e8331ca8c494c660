"""The embedding model and the reranker: finding, vetting, converting and running them."""
