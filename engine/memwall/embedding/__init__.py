"""The embedding model, the reranker and the entailment model: finding, vetting, converting and running them."""
