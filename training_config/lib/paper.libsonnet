// Connects the stages as Liu, Cohen and Lapata do.
{
  model+: {
    wiring: {
      shared_lstm: true,
      starts_from_encoder: true,
      one_vector_a_node: true,
      parent_at_first_step: true,
      copies_from_state: true,
      aligns_at_boxes: true,
      ends_atoms: true,
      // The paper gives no limit. The largest box in our training data has 65 relations.
      most_relations: 70,
    },
  },
}
