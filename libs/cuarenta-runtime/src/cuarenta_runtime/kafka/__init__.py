"""The bus of the cluster: Apache Kafka."""
