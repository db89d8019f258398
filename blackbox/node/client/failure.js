/** An action or request that cannot be carried out. Its message goes into the reply as it is. */
class Failure extends Error {}

module.exports = { Failure }
